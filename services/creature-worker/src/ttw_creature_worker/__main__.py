from ttw_creature_worker.main import main

main()
