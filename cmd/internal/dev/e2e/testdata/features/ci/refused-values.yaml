name: 1
