<?php
/**
 * Plugin Name: Pixel Blocks
 * Description: Turns a picture, a text or a video into lit 3D blocks. Adds the Pixel Blocks block and the [pixel-blocks] shortcode.
 * Version: {{version}}
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * License: MIT
 * Update URI: false
 * Text Domain: pixel-blocks
 */

namespace PixelBlocks;

defined( 'ABSPATH' ) || exit;

require __DIR__ . '/markup.php';
require __DIR__ . '/shortcode.php';
require __DIR__ . '/size.php';

const HANDLE = 'pixel-blocks';
/** The build writes a hash of the module here, so that no cache serves a module whose other files are gone. */
const MODULE_VERSION = '{{hash}}';

/** The element's attributes, by name. The build takes them from its manifest. */
function attributes(): array {
	static $attributes;
	return $attributes ??= wp_json_file_decode( __DIR__ . '/attributes.json', array( 'associative' => true ) );
}

function register(): void {
	// This is loader.js. Cached pages ask for a classic script under this name.
	wp_register_script( HANDLE, plugins_url( 'assets/pixel-blocks.js', __FILE__ ), array(), MODULE_VERSION, true );
	wp_register_script(
		'pixel-blocks-editor',
		plugins_url( 'editor.js', __FILE__ ),
		array( 'wp-block-editor', 'wp-blocks', 'wp-components', 'wp-element', 'wp-escape-html', 'wp-html-entities', 'wp-i18n' ),
		filemtime( __DIR__ . '/editor.js' ),
		true
	);
	add_shortcode( 'pixel-blocks', __NAMESPACE__ . '\render_shortcode' );
	register_block_type( __DIR__, array( 'render_callback' => __NAMESPACE__ . '\render_block' ) );
}
add_action( 'init', __NAMESPACE__ . '\register' );

function render_block( array $block ): string {
	$settings = $block['settings'];
	// The theme widens only the block's box, and the element keeps its own width in it, as an image would.
	if ( in_array( $block['align'] ?? '', array( 'wide', 'full' ), true ) && empty( $settings['width'] ) ) {
		$settings['width'] = '100%';
	}
	$element = markup( $settings, array(), $block['id'] ?? 0 );
	return $element ? sprintf( '<div %s>%s</div>', get_block_wrapper_attributes(), $element ) : '';
}

function load_script(): void {
	// An excerpt is rendered in full, and then loses its tags.
	if ( ! doing_filter( 'get_the_excerpt' ) ) {
		wp_enqueue_script( HANDLE );
	}
}

/** For markup that was typed: the tag itself, or a marked image. */
function load_script_for( $html ) {
	if ( is_string( $html ) && preg_match( '~<pixel-blocks[\s>]|<img\b[^>]*\sdata-pixel-blocks[\s=/>]~i', $html ) ) {
		load_script();
	}
	return $html;
}
add_filter( 'the_content', __NAMESPACE__ . '\load_script_for', PHP_INT_MAX );
add_filter( 'widget_text', __NAMESPACE__ . '\load_script_for', PHP_INT_MAX );
add_filter( 'render_block', __NAMESPACE__ . '\load_script_for', PHP_INT_MAX );

/** This starts the module's download, and tells loader.js where the module is, even if an optimiser has moved that. */
function print_module_link(): void {
	if ( wp_script_is( HANDLE ) ) {
		$url = add_query_arg( 'ver', MODULE_VERSION, plugins_url( 'assets/pixel-blocks/pixel-blocks.js', __FILE__ ) );
		printf( '<link rel="modulepreload" id="pixel-blocks-module" fetchpriority="low" href="%s">', esc_url( $url ) );
	}
}
add_action( 'wp_footer', __NAMESPACE__ . '\print_module_link' );

function describe_attributes_to_editor(): void {
	$json = wp_json_encode( array_values( attributes() ), JSON_HEX_TAG );
	wp_add_inline_script( 'pixel-blocks-editor', "window.pixelBlocksAttributes = $json;", 'before' );
}
add_action( 'enqueue_block_editor_assets', __NAMESPACE__ . '\describe_attributes_to_editor' );

/** Unlike the editor's own hook, this one reaches the iframe that blocks may be edited in. */
function load_script_for_preview(): void {
	if ( is_admin() ) {
		load_script();
	}
}
add_action( 'enqueue_block_assets', __NAMESPACE__ . '\load_script_for_preview' );
