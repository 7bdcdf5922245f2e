from ttw_curator.main import main

main()
