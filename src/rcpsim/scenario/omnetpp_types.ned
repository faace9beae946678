// What the embedded engine models of OMNeT++'s own types, with the bounds that it needs.
package ned;

channel DatarateChannel
{
    double datarate @mutable @unit(bps) @min(0bps) @max(1000Tbps) @label("Link rate") = default(0bps);
    double delay @unit(s) @min(0s) @max(1000s) @label("One-way delay") = default(0s);
    double per @min(0) @max(1) @label("Probability of random loss") = default(0);
}
