<?php
// Tasks on the test site, run from its folder: php site.php TASK ARGUMENTS…
[ , $task ] = $argv;
$arguments  = array_slice( $argv, 2 );
define( 'WP_INSTALLING', 'install' === $task );
$_SERVER['HTTP_HOST'] = '127.0.0.1';
set_exception_handler( fn( $error ) => fail( (string) $error ) );
require getcwd() . '/wp-load.php';
require_once ABSPATH . 'wp-admin/includes/upgrade.php';

function fail( string $message ): void {
	fwrite( STDERR, $message );
	exit( 1 );
}

function check( $result ): void {
	if ( is_wp_error( $result ) ) {
		fail( $result->get_error_message() );
	}
}

$tasks = array(
	'install'  => function ( $password ) {
		wp_install( 'Test', 'admin', 'admin@example.com', false, '', $password );
		check( wp_insert_user( array( 'user_login' => 'author', 'user_pass' => $password, 'role' => 'author' ) ) );
	},
	'activate' => function ( $zip ) {
		WP_Filesystem();
		check( unzip_file( $zip, WP_PLUGIN_DIR ) );
		check( activate_plugin( 'pixel-blocks/pixel-blocks.php' ) );
	},
	'header'   => function ( $name ) {
		echo get_plugin_data( WP_PLUGIN_DIR . '/pixel-blocks/pixel-blocks.php' )[ $name ];
	},
	// Prints the file's URL. A type that the media library refuses is only copied.
	'upload'   => function ( $path ) {
		$copy = wp_upload_dir()['path'] . '/' . basename( $path );
		copy( $path, $copy );
		$type = wp_check_filetype( $copy )['type'];
		if ( $type ) {
			$id = wp_insert_attachment( array( 'post_mime_type' => $type, 'post_title' => basename( $path ) ), $copy );
			wp_update_attachment_metadata( $id, wp_generate_attachment_metadata( $id, $copy ) );
		}
		echo wp_upload_dir()['url'] . '/' . basename( $path );
	},
	// Saves through the REST API, as the editor does, with all the filters of the user's role. Prints the URL.
	'publish'  => function ( $login, $content ) {
		wp_set_current_user( get_user_by( 'login', $login )->ID );
		$request = new WP_REST_Request( 'POST', '/wp/v2/posts' );
		$request->set_body_params( array( 'title' => 'A post', 'status' => 'publish', 'content' => $content ) );
		$response = rest_do_request( $request );
		check( $response->as_error() );
		echo $response->get_data()['link'];
	},
);
$tasks[ $task ]( ...$arguments );
