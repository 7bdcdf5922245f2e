from ttw_orchestrator.main import main

# The process that does bulky work imports this module too.
if __name__ == "__main__":
    main()
