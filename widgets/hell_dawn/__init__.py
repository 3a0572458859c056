"""The widgets of Hell Dawn: London."""
