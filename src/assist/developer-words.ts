/** Tools and slang that the word lists lack. The build adds them to the dictionary, so no bundle holds this. */
export const DEVELOPER_WORDS: readonly string[] = `
  airtable alembic algolia alacritty ansible anyhow apify appium argocd asdf astro asyncio authelia authentik
  axios axum actix aiohttp bazel biome bitbucket bitwarden bluesky boto browserify browserslist buildkite buildx bunx
  caddy certbot chakra chokidar circleci clickhouse clippy cloudflare cmake cockroachdb codecov codemirror
  codespaces conda containerd corepack coreutils couchdb crontab cuda cython dagster datadog dayjs deno
  dependabot devcontainer direnv django dockerfile dotenv dotnet drizzle duckdb dynamodb elasticsearch emscripten
  envoy esbuild estree etcd expressjs fastapi fastify fastlane ffmpeg figma firebase firestore flyway formik gcloud
  gevent ghostty gitea gitlab gitpod golang golangci gradio gradle grafana graphql graphviz groq grpc gunicorn
  hadoop haproxy hashicorp hasura heroku homebrew hono htmx htop httpie httpx huggingface imagemagick immer
  influxdb ioredis ipython isort istio iterm jax jekyll jinja jira jotai jquery jsdoc jsdom jsonl junit jupyter
  kafka keras keycloak kibana knex knip koa kotlin ktor kube kubeadm kubeconfig kubelet kubernetes kustomize kysely
  langchain langgraph laravel lerna lezer lightningcss libc libuv linkerd logstash lucide macos mantine mariadb matplotlib
  memcached mermaid minikube minimist minio mkdocs mobx mockito mongo mongodb msal msw mypy nanoid neovim nestjs netlify nextjs
  nginx ngrok nixos nixpkgs nodejs nodemon nomad npmrc npx nuget numba numpy nuxt nvim nvm okta ollama onnx
  openai openapi opencv opensearch openssl opentelemetry opentofu oxlint pandoc pgadmin pgbouncer pgvector
  phantomjs phpstan phpunit pinia pino pipenv pipx plotly podman polars postcss postgis postgres postgresql posthog preact
  prisma protobuf psql psycopg pulumi pycharm pydantic pyenv pygame pyinstaller pylance pylint pypi pyproject
  pyright pyspark pytest pytorch qdrant quarkus qwik rabbitmq rbenv rclone redux requirejs reqwest ripgrep rocksdb rolldown
  rollup rspack rspec rsync rubocop rustc rustfmt rustup rxjs sarif scikit scipy scrapy seaborn semgrep sendgrid
  sequelize serde shadcn shellcheck shopify sidekiq sinon sklearn snyk solidjs sonarqube splunk sqlalchemy sqlite
  sqlx strapi streamlit stylelint supabase supertest svelte sveltekit swc swiftui symfony systemctl systemd
  tailscale tailwindcss tanstack tauri tensorflow terraform terragrunt terser tmux tokio toml tox tqdm traefik trpc
  tsconfig tsup tsx turbopack turborepo twilio typedoc typeorm typer ubuntu undici unocss upstash uvicorn valgrind
  valkey venv vercel virtualenv vite vitepress vitest vllm vscode vue vuetify vuex wasm wasmtime webdriverio webpack weaviate
  wezterm wget wireguard xcode xgboost yargs zig zod zsh zustand

  ack addr admin alloc args argv arity async attr attrs auth authn authz backend backoff backport bool bools
  btw bugfix builtin builtins cfg changelog changeset chmod chown cjs cli cmd cmp codebase codegen codemod concat cond
  config configs const consts cron ctor ctx cwd debounce decl dedup dedupe deduped deduping def defs dep deps deref
  deserialize dest dev devops devs dict dicts diffs dir dirs dist dunder dunno elem enum enums env envs errno esm eval
  expr falsey falsy fixme fmt fn frontend fstream func funcs fyi getter getters gitignore gonna gotta hotfix href idk idx iife
  iirc imho imo impl impls infra init inline inlined inlining iter kinda kwargs lang len lgtm lib libs linter
  linters llm llms localhost lockfile macrotask memoize memoized middleware minified minify misc mixin mixins mjs mkdir
  monorepo msg msgs mutex namespace nit nits noop nullable nullish num oauth obj okay param params perf pkg pkgs
  pls plz polyfill polyfills prefetch prereq proc prod promisify proto ptr readme readonly rebase recurse refactor
  refs regex regexes regexp repl repo repos repro req reqs rerender rerun resp runtime semver sha sourcemap src
  stderr stdin stdlib stdout str stringify struct structs subagent subagents subcommand subdir sudo symlink syscall
  tbh thx tldr tmp todo todos tooltip transpile truthy tsc typecheck typedef uint unmount unstaged untracked upsert
  uri uris url urls usr util utils uuid val vals vars vec wanna webhook webview wip wontfix wss workflow worktree yaml yml
`
  .trim()
  .split(/\s+/);
