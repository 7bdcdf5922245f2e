from ttw_console.main import main

main()
