from orbitcert.cli import main

raise SystemExit(main())
