"""What each message looks like. Plain functions of a scene, which holds no hidden card."""
