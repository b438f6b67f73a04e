/** Tools and slang that the word lists lack. The build adds them to the dictionary, so no bundle holds this. */
export const DEVELOPER_WORDS: readonly string[] = `
  aah abt actix afaict afaik agentic ahh aight aiohttp airtable alacritty alembic algolia anim ansible anyhow apify
  appium appt arg argocd asdf astro asyncio attn authelia authentik avg axios axum bazel bc bday biome bitbucket
  bitwarden biz bluesky boto browserify browserslist bruh buildkite buildx bunx cachy cachyos caddy calc calcs cap
  cert certbot certs chakra chars chokidar circleci clickhouse clippy cloudflare cmake cockroachdb codecov codemirror
  codespaces conda containerd coords corepack coreutils couchdb creality creds crf crontab cuda cuz cython dagster
  datadog dayjs dedup deel del deno dep dependabot desc devcontainer diag direnv django dm dms doc dockerfile docs
  dokploy dotenv dotnet dramatiq drizzle dropdown duckdb dupe dupes dynamodb eg elasticsearch emscripten envoy esbuild
  esp est estree etcd evals exec expressjs fastapi fastify fastlane fav fave feat ffmpeg figma firebase firestore fk
  flyway formik frontmatter fwiw gcloud gen gevent ghostty gimme gitea gitlab gitpod golang golangci gradio gradle
  grafana graphql graphviz grep groq grpc gunicorn hadoop haha haproxy hashicorp hasura heroku hmm hmmm homebrew hono
  htmx htop httpie httpx huggingface huh ico idc idm ik imagemagick img imgs immer influxdb intro ints ioredis ipython
  ish isort istio iterm jax jekyll jinja jira jk jotai jquery jsdoc jsdom jsonl junit jupyter kafka keras keycloak
  kibana klipper knex knip koa kotlin ktor kube kubeadm kubeconfig kubelet kubernetes kustomize kysely langchain
  langgraph laravel lemme lerna lezer libc libuv lightningcss linkerd litestream lmao lmk logstash lokalise lol lsp
  lsps lucide macos mantine mariadb matplotlib meh memcached mermaid mgmt min minikube minimist minio mins mkdocs mobx
  mockito mocks mongo mongodb msal msec msw mypy nah nanoid nav navbar neovim nestjs netlify nextjs nginx ngrok nixos
  nixpkgs nodejs nodemon nomad nope npmrc npx nuget numba numpy nuxt nvim nvm obv ofc ohh okey okta ollama omg onnx
  oof oops openai openapi opencv opensearch openssl opentelemetry opentofu opts orig oxlint pandoc pgadmin pgbouncer
  pgvector phantomjs phpstan phpunit pic pics pinia pino pipenv pipx pkce plotly podman polars postcss postgis
  postgres postgresql posthog preact prefs prev prio prisma prob probs prolly protobuf prowlarr psql psycopg publickey
  pulumi pwd pycharm pydantic pyenv pygame pyinstaller pylance pylint pypi pyproject pyright pyspark pytest pytorch
  qdrant qty quarkus qwik rabbitmq rbac rbenv rclone rec redux regen reolink requirejs reqwest resync revolut ripgrep
  rly rn rocksdb rolldown rollup rspack rspec rsync rubocop rustc rustfmt rustup rxjs sarif scikit scipy scp scrapy
  seaborn sec secs semgrep sendgrid seq sequelize serde sesh sftp shadcn shellcheck shopify sidekiq sig sinon sklearn
  smh smth snyk solidjs sonarqube sorta spec specs splunk sqlalchemy sqlite sqlx sry stat stats sth strapi streamlit
  stylelint subs supabase supertest svelte sveltekit swc swiftui symfony sync systemctl systemd tailscale tailwindcss
  tanstack tauri tbd temp tensorflow terraform terragrunt terser tho thru tmrw tmux tokio toml tox tqdm traefik trpc
  tsconfig tsup tsx ttl tty turbopack turborepo twilio txn txt typedoc typeorm typer ubiquiti ubuntu ugh umm undici
  unocss upstash ur urself usecase usecases uvicorn valgrind valkey venmo venv vercel vid vids virtualenv vite
  vitepress vitest vllm vscode vue vuetify vuex wasm wasmtime wdym wdyt weaviate webdriverio webpack wezterm wget
  whoops wireguard wtf xcode xgboost yargs yea yeah yep yup zig zod zsh zustand

  ack addr admin adyen aider aiven alloc alpinejs amplitude anki antd apalis appwrite arduino args argv arity asahi
  asana async attr attrs atuin auth authjs authn authz autofac backend backoff backport baml basecamp bento bevy
  bioconda blazor bool bools brevo btop btw bubbletea buf bugfix builtin builtins bulma caddyfile calendly canva
  cassandra celery cerbos cfg changelog changeset chezmoi chmod chown chroma cilium cjs clerk cli cline cloudinary cmd
  cmp cobra codebase codegen codemod codex concat cond config configs const consts convex coolify coqui cosign cron
  crossplane ctor ctx cwd cypress daisyui dapr dask dbeaver dbt debounce decl dedupe deduped deduping deepseek def
  defs delve deps deref deserialize dest dev devbox devops devs dgraph dict dicts diffs dioxus dir directus dirs dist
  distrobox dokku doppler dotfiles dspy dunder dunno dunst ecto effect elem eleventy elysia enum enums env envs errno
  esm esphome eval expo expr eza falsey falsy fedora fiber filament fivetran fixme flatpak fluentd flyio fmt fn
  forgejo frontend fstream func funcs fyi fzf gatsby gdscript gemini gemma getter getters gitignore gleam godot gofmt
  gonna goose gopls goreleaser gorm gosec gotta grok gsap gumroad hadolint heroui hetzner hexo homelab hotfix href
  hubspot hugo hypr hyprland iced idk idx iife iirc imho imo impl impls inertia infra init inline inlined inlining
  inngest ionic ipfs ipns iter jaeger jasmine jellyfin jenkins juju kaggle kamal kanban kaniko karabiner karpenter
  keda keychron kinda kiro klarna knative koin kong konva kopia kuma kwargs kyverno lambdas lang lazygit lazyvim
  leaflet lefthook len leptos lexical lgtm lib libs lidarr linode linter linters litellm livekit livewire llm llms
  localhost lockfile logseq loki looker lottie lovable lucia luxon macrotask magento mako mapbox mastra matomo medusa
  meilisearch memoize memoized metabase micronaut middleware mikro milvus minified minify miro misc mise mistral mixin
  mixins mixpanel mjs mkdir mlflow monorepo moq mosh motia msg msgs mullvad mutex namespace nats navidrome neon
  nerdctl nextcloud niri nit nitro nits nocodb noctalia noop nullable nullish num nuqs nushell oauth obj obsidian odoo
  okay omarchy opa openclaw opencode openrouter openwrt optuna orbstack ory outline oxc paddle param params paru
  payload peewee perf pest phoenix pihole pinecone pixi pkg pkgs plaid planetscale playwright plex pls plz pnpm
  pocketbase polybar polyfill polyfills portainer postman prefect prefetch prereq proc prod promisify proto proxmox
  ptr pydub pyo pyqt qemu quarto quasar qwen radarr radix railway raycast razorpay readme readonly rebase recharts
  recurse redpanda refactor refs regex regexes regexp remotion repl replit repo repos repro req reqs rerender rerun
  resend resp restic retool revit riverpod rofi rprompt ruff runpod runtime sanic semver sentry serilog sha shiki
  sigstore skaffold skia slidev solana sonarr sonner sonos sops sorbet sourcemap spacy sqlc sqlmodel src starlette
  stderr stdin stdlib stdout stow str streamable stringify stripe struct structs stylesheet subagent subagents
  subcommand subdir sudo supavisor surrealdb swaync symlink synology syscall tableau talos tamagui taskwarrior tbh
  tekton templ temporal thanos thx tinygo tiptap tldr tmp todo todos tomcat tonic tooltip transpile trello trino trivy
  truenas trustless truthy tsc turso twig typecheck typedef typesense typst uint unifi unmount unraid unstaged
  untracked uppy upsert uri uris url urls usr util utils uuid val valibot vals varnish vars vaultwarden vec velero
  viem viper visx vitess vivado volta vultr wagmi wagtail wails wandb wanna waybar wayland webflow webhook webview
  whisper windsurf wip wofi wontfix workflow worktree wrangler wss xstate yabai yaml yazi yew yml zapier zed zellij
  zendesk zigbee zitadel zoho zotero zoxide
`
  .trim()
  .split(/\s+/);

/** Far more frequent in prompts than in other English. The build moves them up among the common words. */
export const PROMPT_WORDS: readonly string[] = `
  add again agent already always another answer app array branch broken browser bug bugs build button cache call
  change changed changes check class clean click close code color column command comment comments commit component
  config correct crash create data database debug delete deploy empty error errors explain fail failed failing fails
  feature field file files filter fix fixed folder function header help here import install instead issue line lines
  link list load loading logging logic login logs merge message method missing model move name need open option output
  page path please problem project push query read remove rename request response return review route run running save
  screen script search server should show slow sort start string table test tests text type update user value version
  working works write wrong
`
  .trim()
  .split(/\s+/);
