# The keys of format 1 that a simulation cannot play, or that exclude those of mission.yaml.
ckit: 1
hosts:
  a: tls://localhost:7401
  b: tcp://127.0.0.1:7402
  c: unix://c.socket
  d: nats://localhost
key: {file: host.key, certificate: host.pem, ca: team-ca.pem}
insecure: true
nats:
  prefix: fleet.north
  user: robot
  password: example
  token: example
  credentials: robot.creds
  tls: true
  ca: hub-ca.pem
  certificate: host.pem
  key: host.key
agents:
  A:
    host: a
    members: [B, C, D]
    planner: {listen: "tcp://127.0.0.1:7500", offers: [lead], think_limit: 1m}
  B:
    host: b
    planner: {library: plugin.so, arguments: [fast], offers: [drive(?to)], think_limit: 1s}
  C:
    host: c
    planner: {pddl: {domain: lamps.pddl, solver: [planner, $domain, $problem, $plan]}}
    actions: {choose: {}, light: {}}
  D: {host: d}
