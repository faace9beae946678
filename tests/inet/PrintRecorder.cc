// A result recorder that prints each packet as Qtenv's log would. test_stock_network.py builds and loads it.

#include <inet/common/packet/printer/PacketPrinter.h>

#include <iostream>

class PrintRecorder : public omnetpp::cResultRecorder {
    using Filter = omnetpp::cResultFilter;
    using Object = omnetpp::cObject;
    using Time = omnetpp::simtime_t_cref;

    void receiveSignal(Filter* /*from*/, Time /*now*/, Object* packet, Object* /*details*/) override {
        std::cout << inet::PacketPrinter().printPacketToString(omnetpp::check_and_cast<inet::Packet*>(packet), "%i")
                  << '\n';
    }
    void receiveSignal(Filter* /*from*/, Time /*now*/, bool /*value*/, Object* /*details*/) override {}
    void receiveSignal(Filter* /*from*/, Time /*now*/, omnetpp::intval_t /*value*/, Object* /*details*/) override {}
    void receiveSignal(Filter* /*from*/, Time /*now*/, omnetpp::uintval_t /*value*/, Object* /*details*/) override {}
    void receiveSignal(Filter* /*from*/, Time /*now*/, double /*value*/, Object* /*details*/) override {}
    void receiveSignal(Filter* /*from*/, Time /*now*/, Time /*value*/, Object* /*details*/) override {}
    void receiveSignal(Filter* /*from*/, Time /*now*/, const char* /*value*/, Object* /*details*/) override {}
};

Register_ResultRecorder("print", PrintRecorder);
