from valuesite.cli import main

main()
