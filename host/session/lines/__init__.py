"""Reading what comes in: a console line, a pasted message, or one that waits in the inbox."""
