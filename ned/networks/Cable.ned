package rcpsim.networks;

import ned.DatarateChannel;

//
// Joins two nodes of a ~Testbed. Give it a datarate and a one-way delay. Each direction is a channel of its own.
//
channel Cable extends DatarateChannel
{
    parameters:
        double randomLoss @mutable @min(0) @max(1) @label("Probability of random loss") = default(0);  // the probability that a packet is lost on it
        bool down @mutable @label("Link is down") = default(false);  // it loses every packet; routing does not notice
        per = this.down ? 1 : this.randomLoss;
        ber = 0;
        disabled = false;
}
