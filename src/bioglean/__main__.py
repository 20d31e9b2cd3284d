from bioglean.cli import main

main()
