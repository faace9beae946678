// The Rate Control Protocol and its rivals.
//
// Beside OMNeT++'s own properties, parameters here carry @min, @max and @above (an exclusive
// minimum). Both engines refuse a value outside them.
package rcpsim;

@namespace(rcpsim);
