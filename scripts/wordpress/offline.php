<?php
// Keeps the test site from asking anything of the outside world.
add_filter( 'pre_http_request', fn() => new WP_Error( 'offline', 'The test site makes no requests.' ) );
add_filter( 'pre_wp_mail', '__return_false' );
add_filter( 'pre_option_show_avatars', '__return_zero' );
remove_action( 'wp_head', 'print_emoji_detection_script', 7 );
