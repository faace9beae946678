# The networks of chs. 4 and 5. Group 0 is TCP, and the other groups are selfish.

[General]
abstract = true
network = rcpsim.Chain
sim-time-limit = 1500s
warmup-period = 50s
repeat = 5
seed-set = ${repetition}
*.router[*].datarate = 0.8Mbps
*.router[*].delay = 30ms
**.forward.queue.typename = "RedQueue"
**.forward.queue.packetCapacity = 25
**.minThreshold = packetCapacity / 3
**.maxThreshold = 0.8 * packetCapacity
**.meanPacketLength = 500B
# As in ns-2, which the thesis used.
**.waits = true
*.numGroups = 2
*.group[*].accessDatarate = 10 * parent.router[0].datarate
*.group[*].packetLength = 500B
*.group[*].numFlows = 1
*.group[0].protocol = "newreno"
*.group[*].protocol = "binomial"
*.group[*].scheme.l = 0.5
include ../recording.ini

[Config TwoLinks]
abstract = true
*.numLinks = 2
*.numGroups = 3
*.group[0].lastLink = 1
*.group[2].firstLink = 1

[Config Fast]
abstract = true
sim-time-limit = 500s
*.router[*].datarate = 10Mbps
**.forward.queue.packetCapacity = 150
