"""The entries that the sources call for, and how the catalog differs from them."""
