import rcpsim.senders.ISender;
import rcpsim.senders.TcpFamilySender;

module ScalableSender extends TcpFamilySender like ISender
{
    parameters:
        @scheme(scalable);
        double cut @above(0) @max(1) = default(0.125);  // of the window, after a loss
}
