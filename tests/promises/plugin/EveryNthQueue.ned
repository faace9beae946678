import inet.queueing.contract.IPacketQueue;
import rcpsim.SchemeQueue;

simple EveryNthQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @scheme(every-nth);
        int period @min(2) = default(20);  // it drops one packet of so many
}
