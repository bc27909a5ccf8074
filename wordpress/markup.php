<?php
/** Turns what an author typed into the element's markup. */

namespace PixelBlocks;

defined( 'ABSPATH' ) || exit;

const NOT_A_PICTURE = '~\.(glb|gltf|mp4|m4v|mov|webm|ogv)($|[?#])~i';

/**
 * `esc_attr` would leave entities as they are. Brackets and line breaks are escaped too,
 * or later filters would find shortcodes and paragraphs inside the value.
 */
function tag( string $name, array $values ): string {
	$html = "<$name";
	foreach ( $values as $attribute => $value ) {
		$escaped = htmlspecialchars( $value, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8' );
		$html   .= sprintf( ' %s="%s"', $attribute, strtr( $escaped, array( '[' => '&#091;', ']' => '&#093;', "\n" => '&#10;' ) ) );
	}
	return "$html>";
}

/** Only the element's own attributes, as plain text. `Key_Color` and `keyColor` both mean `key-color`. */
function allowed( array $typed ): array {
	$letters = fn( $name ) => strtolower( str_replace( array( '-', '_' ), '', $name ) );
	$names   = array_keys( attributes() );
	$names   = array_combine( array_map( $letters, $names ), $names );
	$values  = array();
	foreach ( $typed as $key => $value ) {
		$name = $names[ $letters( $key ) ] ?? null;
		if ( ! $name || ! is_scalar( $value ) || false === $value ) {
			continue;
		}
		// Editors store `&`, `<` and `>` as entities.
		$text = true === $value ? '' : html_entity_decode( $value, ENT_QUOTES | ENT_HTML5, 'UTF-8' );
		if ( 'boolean' === attributes()[ $name ]['type'] && preg_match( '/^\s*(false|no|off|0)\s*$/i', $text ) ) {
			continue;
		}
		if ( in_array( $name, array( 'src', 'shape', 'depth-map' ), true ) ) {
			$text = trim( $text );
			if ( ! in_array( strtolower( (string) wp_parse_url( $text, PHP_URL_SCHEME ) ), array( '', 'http', 'https' ), true ) ) {
				continue;
			}
		}
		$values[ $name ] = $text;
	}
	return $values;
}

/** What the visitor sees before the script has run, and without it. */
function picture( array $values, int $attachment ): string {
	$shared = array_filter( array_intersect_key( $values, array_flip( array( 'alt', 'loading' ) ) ), 'strlen' );
	$image  = $shared + array( 'style' => size_style( $values ) );

	$full = $attachment ? wp_get_attachment_image_src( $attachment, 'full' ) : false;
	if ( $full ) {
		$image += array_filter(
			array(
				'src'    => $full[0],
				'width'  => $full[1],
				'height' => $full[2],
				'srcset' => wp_get_attachment_image_srcset( $attachment, 'full' ),
				'sizes'  => wp_get_attachment_image_sizes( $attachment, 'full' ),
				'alt'    => get_post_meta( $attachment, '_wp_attachment_image_alt', true ),
			)
		);
	} elseif ( ! empty( $values['src'] ) && ! preg_match( NOT_A_PICTURE, $values['src'] ) ) {
		$image['src'] = $values['src'];
	}
	return isset( $image['src'] ) ? tag( 'img', $image + array( 'alt' => '' ) ) : '';
}

/** Until the script has run, the first image has the element's box, and the others take no space. */
function slides( array $values, array $images ): string {
	$html = '';
	foreach ( $images as $image ) {
		$typed = array_column( wp_kses_hair( substr( $image, strlen( '<img' ), -1 ), wp_allowed_protocols() ), 'value', 'name' );
		$own   = array_map( fn( $value ) => html_entity_decode( $value, ENT_QUOTES | ENT_HTML5, 'UTF-8' ), array_change_key_case( $typed ) );
		$style = ( $own['style'] ?? '' ) . ';' . ( $html ? 'display:none' : size_style( $values ) );
		$html .= tag( 'img', array_merge( $own, array( 'style' => ltrim( $style, ';' ) ) ) );
	}
	return $html;
}

/**
 * @param array $typed      Values by attribute name, not yet checked.
 * @param array $images     Safe `<img>` tags that stand in for the picture.
 * @param int   $attachment The picture's id in the media library.
 */
function markup( array $typed, array $images = array(), int $attachment = 0 ): string {
	$values   = allowed( $typed );
	$children = slides( $values, $images );
	if ( ! $children ) {
		$children = picture( $values, $attachment );
		// The child is then the source, and the browser picks one of its sizes.
		if ( $attachment && wp_attachment_is_image( $attachment ) ) {
			unset( $values['src'] );
		}
	}
	if ( ! $children && '' === ( $values['src'] ?? '' ) . ( $values['text'] ?? '' ) ) {
		return '';
	}
	load_script();
	$style = $children ? '' : empty_tag_style( $values, $attachment );
	return tag( 'pixel-blocks', $values + array_filter( array( 'style' => $style ) ) ) . $children . '</pixel-blocks>';
}
