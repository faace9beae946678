package rcpsim;

//
// One direction of a link in a ~Chain.
//
module ChainInterface extends InterfaceBase
{
    parameters:
        bufferRtt = default(2 * chainDelay());  // the round trip that sizes the buffer; the default leaves out access delays
}
