version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - nilerr
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    # The layers of docs/architecture.md. Each rule denies the layers above its own.
    depguard:
      rules:
        utilities:
          files: ["**/internal/{contentencoding,csvsafe,parallel,textutil,urlutil,version,xmlutil}/*.go", "!$test"]
          deny:
            - { pkg: harvest/, desc: a utility imports no other package of this module }
        formats:
          files:
            - "**/{metadata,extract}/**.go"
            - "**/harvest/{robots,sitemap,warc}/*.go"
            - "**/internal/{i18n,language,model,oaipmh,platform}/*.go"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: harvest/, desc: formats and the model import only utilities and each other }
          allow:
            - harvest/extract
            - harvest/harvest/robots
            - harvest/internal/contentencoding
            - harvest/internal/i18n
            - harvest/internal/language
            - harvest/internal/model
            - harvest/internal/oaipmh
            - harvest/internal/platform
            - harvest/internal/textutil
            - harvest/internal/urlutil
            - harvest/internal/xmlutil
            - harvest/metadata
        components:
          files:
            - "**/harvest/{discover,fetch,removal,response,seeds,trap}/*.go"
            - "**/index/*.go"
            - "**/index/{analysis,bleveindex,highlight,query}/*.go"
            - "**/internal/{enrich,export,store}/*.go"
            - "!$test"
          deny:
            - { pkg: harvest/harvest$, desc: the coordinator is in a higher layer }
            - { pkg: harvest/internal/resolve, desc: resolve is in a higher layer }
            - { pkg: harvest/internal/store, desc: a component receives its data as arguments }
        pipeline:
          files:
            - "$all"
            - "!**/{cmd,web}/**.go"
            - "!**/internal/{app,coverage,diagnostics,search,searchtest}/*.go"
            - "!**/indextest/*.go"
            - "!$test"
          deny:
            - { pkg: harvest/harvest/crawl, desc: only internal/app selects a connector }
            - { pkg: harvest/harvest/oai, desc: only internal/app selects a connector }
            - { pkg: harvest/internal/coverage, desc: services are in a higher layer }
            - { pkg: harvest/internal/diagnostics, desc: services are in a higher layer }
            - { pkg: harvest/internal/search, desc: services are in a higher layer }
        below-app:
          files: ["$all", "!**/{cmd,web}/**.go", "!**/internal/{app,searchtest}/*.go", "!$test"]
          deny:
            - { pkg: harvest/index/bleveindex, desc: only internal/app selects an index }
            - { pkg: harvest/internal/app, desc: the service layer is in a higher layer }
            - { pkg: harvest/web, desc: the site is in a higher layer }
        interfaces:
          files: ["**/{cmd,web}/**.go", "!$test"]
          deny:
            - { pkg: harvest/index/bleveindex, desc: commands and the site use internal/app }
            - { pkg: harvest/internal/resolve, desc: commands and the site use internal/app }
            - { pkg: harvest/internal/store, desc: commands and the site use internal/app }
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - golines
  settings:
    golines:
      max-len: 120
      tab-len: 4
      chain-split-dots: false

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
