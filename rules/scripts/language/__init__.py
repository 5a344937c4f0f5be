"""The names that a script sees. These modules run inside the sandbox, and dmhost itself never imports them.

So they keep to what the sandbox has: no inheritance, decorators, `del` or `yield`. They have globals of their own, so
a script that calls a variable `max` or `table` breaks nothing here.
"""
