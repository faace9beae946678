from rcpsim.cli import main

main()
