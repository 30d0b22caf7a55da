"""What the publishers serve, at their real addresses and in their real layouts, filled with small simulated data.

Addresses, keys and spellings are written out here from the publishers' documentation, not read from the specs, so that
a slip in a spec fails a test.
"""
