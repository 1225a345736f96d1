"""The runners. `session` plays with a real process, and `in_process` without one."""
