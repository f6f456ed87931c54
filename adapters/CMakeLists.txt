# Everything that plugs in. Each adapter is written against the public headers alone.
