"""What the studio's pages ask for. Each module is a thin layer over the functions that the command line calls."""
