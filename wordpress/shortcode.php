<?php
/** Reads [pixel-blocks] as people type and paste it. */

namespace PixelBlocks;

defined( 'ABSPATH' ) || exit;

const SPACE        = '(?:\s|\x{a0}|&nbsp;|<br\s*/?>)';
const CURLY_DOUBLE = '(?:[“”„″]|&(?:quot|[lr]dquo|#822[0-2]|#8243);)';
const CURLY_SINGLE = '(?:[‘’′]|&(?:[lr]squo|#821[67]|#8242|#0?39);)';

/** WordPress's own parser knows only straight quotes, and so splits a pasted value at its spaces. */
function parse_shortcode( string $text ): array {
	$end    = '(?=' . SPACE . '|$)';
	$values = array(
		'"([^"]*)"',
		"'([^']*)'",
		CURLY_DOUBLE . '(.*?)(?:' . CURLY_DOUBLE . '|")' . $end,
		CURLY_SINGLE . '(.*?)(?:' . CURLY_SINGLE . "|')" . $end,
		'(\S+?)' . $end,
	);
	$pattern = '~' . SPACE . '(*SKIP)(*FAIL)|([\w-]+)(?:\s*=\s*(?|' . implode( '|', $values ) . '))?~su';
	preg_match_all( $pattern, $text, $matches, PREG_SET_ORDER );
	$typed = array();
	foreach ( $matches as $match ) {
		$typed[ $match[1] ] = $match[2] ?? true;
	}
	return $typed;
}

/** Images between [pixel-blocks] and [/pixel-blocks] are its sources, or the poster of `src`. */
function render_shortcode( $typed, $content = '' ): string {
	preg_match_all( '~<img\b[^>]*>~i', wp_kses_post( (string) $content ), $images );
	$element = markup( (array) $typed, $images[0] );
	// Block themes keep only block boxes in the text column, and a <div> would end a paragraph round it.
	return $element ? "<span class=\"pixel-blocks-shortcode\" style=\"display:block\">$element</span>" : '';
}

/** The only hook that sees the shortcode's text before it is parsed. */
function reparse_shortcode( $output, string $name, $typed, array $match ) {
	$is_ours = false === $output && 'pixel-blocks' === $name;
	return $is_ours ? render_shortcode( parse_shortcode( $match[3] ), $match[5] ?? '' ) : $output;
}
add_filter( 'pre_do_shortcode_tag', __NAMESPACE__ . '\reparse_shortcode', 10, 4 );
