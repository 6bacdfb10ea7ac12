teams    = { red = { size = "2", ports = [443, 80] }, blue = { owner = { name = "platform" } } }
fallback = null
