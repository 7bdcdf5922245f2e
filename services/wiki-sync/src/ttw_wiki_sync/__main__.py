from ttw_wiki_sync.main import main

main()
