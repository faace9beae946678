package rcpsim.simulations;
