<?php
/** Reserves the element's box, so that nothing shifts when the script runs. */

namespace PixelBlocks;

defined( 'ABSPATH' ) || exit;

const MODEL = '~\.(glb|gltf)($|[?#])~i';

/** A `width` or a `height` as CSS. It is empty if the value is not a length. */
function css_length( string $value ): string {
	$is_length = preg_match( '/^(\d+(?:\.\d+)?)(px|%)?$/i', trim( $value ), $parts ) && $parts[1] > 0;
	return $is_length ? $parts[1] . strtolower( $parts[2] ?? 'px' ) : '';
}

/**
 * The CSS that gives an image, or the tag itself, the box that the element will have.
 *
 * @param array  $values The element's attributes.
 * @param string $ratio  The source's aspect ratio, if it is known and no image has it.
 */
function size_style( array $values, string $ratio = '' ): string {
	$width  = css_length( $values['width'] ?? '' );
	$height = css_length( $values['height'] ?? '' );
	if ( preg_match( MODEL, $values['src'] ?? '' ) ) {
		$ratio = '4/3';
		$width = $width || $height ? $width : '100%';
	}
	if ( 'px' === substr( $width, -2 ) && 'px' === substr( $height, -2 ) ) {
		$ratio  = (float) $width . '/' . (float) $height;
		$height = '';
	}
	$fit   = in_array( $values['fit'] ?? '', array( 'cover', 'fill' ), true ) ? $values['fit'] : 'contain';
	$rules = array(
		'width'        => $width ?: ( $height ? 'auto' : '' ),
		'max-width'    => '100%',
		'height'       => $height ?: 'auto',
		'aspect-ratio' => $ratio,
		'object-fit'   => $ratio || $height ? $fit : '',
	);
	$rules = array_filter( $rules );
	return implode( ';', array_map( fn( $name, $value ) => "$name:$value", array_keys( $rules ), $rules ) );
}

/** The style of a tag without an image in it. It is empty if only the script can learn the size, as of most texts. */
function empty_tag_style( array $values, int $attachment ): string {
	$video = $attachment ? wp_get_attachment_metadata( $attachment ) : array();
	$ratio = empty( $video['width'] ) || empty( $video['height'] ) ? '' : (int) $video['width'] . '/' . (int) $video['height'];
	if ( $ratio && empty( $values['width'] ) && empty( $values['height'] ) ) {
		$values['width'] = (string) $video['width'];
	}
	$has_both = css_length( $values['width'] ?? '' ) && css_length( $values['height'] ?? '' );
	$is_known = $ratio || $has_both || preg_match( MODEL, $values['src'] ?? '' );
	// The element would otherwise move a text onto the baseline of its line.
	$alignment = empty( $values['src'] ) ? 'vertical-align:top;' : '';
	return $is_known ? "display:inline-block;$alignment" . size_style( $values, $ratio ) : '';
}
