"""Game scripts for the host: finding one by its name, checking it, and starting a new one."""
