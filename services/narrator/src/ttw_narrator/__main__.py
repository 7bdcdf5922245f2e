from ttw_narrator.main import main

main()
