from ttwcli.main import main

main()
