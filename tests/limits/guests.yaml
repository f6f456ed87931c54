hosts: {hq: "unix://hq.sock"}
agents:
  base: {host: hq}
