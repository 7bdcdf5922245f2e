from ttw_orchestrator.main import main

main()
