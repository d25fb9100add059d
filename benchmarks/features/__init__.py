"""Every feature, through each interface, on a small input, a large one and ten times the large one."""
