# The config.yaml of every actor's Hermes home. The theater adds the model and the stage's address.
# Nearly all of it switches something off: Hermes's defaults send 14,500 tokens with each call, and give it a terminal.
# The settings for a reply's length, its reasoning and the platform's hint count only for `hermes chat` in a home from
# --homes. For its own actors the theater shapes each request itself.

model:
  context_length: 200000 # Hermes refuses under 64000, and would otherwise ask the network
  max_tokens: 2048

mcp_servers:
  stage:
    timeout: 300 # longer than the stage ever holds an `observe`
    tools: { resources: false, prompts: false, exclude: [act, role] }
    sampling: { enabled: false }
    elicitation: { enabled: false }
mcp_discovery_timeout: 60

platform_toolsets: { cli: [stage] }
platform_hints: { cli: { replace: "On stage, you act only through the stage tools." } }
tools: { tool_search: { enabled: "off" } }

agent:
  max_turns: 400 # for `hermes chat` in a home from --homes. The theater counts its own actors' turns
  reasoning_effort: low
  tool_use_enforcement: false
  task_completion_guidance: false
  parallel_tool_call_guidance: false
  environment_probe: false
  coding_context: "off"

openrouter: { response_cache: false } # or two takes could be the same take

memory: { memory_enabled: false, user_profile_enabled: false, nudge_interval: 0 }
skills: { creation_nudge_interval: 0, inline_shell: false }
compression: { enabled: false }
auxiliary: { title_generation: { enabled: false } }
security: { tirith_enabled: false, allow_lazy_installs: false }
model_catalog: { enabled: false }
curator: { enabled: false }
lsp: { enabled: false }
