// What the embedded engine models of INET's own types, for machines without INET. A key for
// anything else of INET's is refused on that engine. A test holds these equal to the real ones.

moduleinterface IPacketQueue {}

simple PacketQueue
{
    int packetCapacity @label("Buffer, in packets") = default(-1);
    int dataCapacity @unit(b) @label("Buffer") = default(-1b);
}

simple DropTailQueue extends PacketQueue like IPacketQueue
{
    @package[DropTailQueue](inet.queueing.queue);
    @label("Drop-tail");
    packetCapacity = default(100);
}

simple ScenarioManager
{
    xml script = default(xml("<script></script>"));
}

moduleinterface IPppInterface {}

module PppInterface like IPppInterface
{
    submodules:
        queue: <default("DropTailQueue")> like IPacketQueue {
            packetCapacity = default(10000);
        }
}

module ApplicationLayerNodeBase
{
    gates:
        inout pppg[];
    submodules:
        ppp[sizeof(pppg)]: <default("PppInterface")> like IPppInterface;
}
