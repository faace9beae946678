// The Rate Control Protocol and its rivals.
//
// Beside OMNeT++'s own properties, parameters here carry @min, @max, @above (an exclusive
// minimum) and @even. Both engines refuse a value outside them.
package rcpsim;

@namespace(rcpsim);
