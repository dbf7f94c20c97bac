-- Opens a file, types a line, asks for hover, makes all safe fixes and saves.
local function say(text) io.stdout:write(text .. "\n") end

local function diagnostics(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "no diagnostics")
  return vim.diagnostic.get(0)
end

local function session()
  local id = vim.lsp.start_client({ cmd = { "cu-rewrite", "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, id)
  for _, found in ipairs(diagnostics(3)) do
    say(found.lnum .. ":" .. found.col .. " " .. found.code)
  end

  vim.api.nvim_buf_set_lines(0, 4, 4, true, { "  /* é😀 */ data += cut2(4);" })
  local typed = diagnostics(4)[2]
  say("typed: " .. typed.lnum .. ":" .. vim.fn.getline(5):sub(typed.col + 1, typed.end_col))

  local document, place = vim.lsp.util.make_text_document_params(), { line = 3, character = 3 }
  local function ask(method, params)
    return vim.lsp.buf_request_sync(0, method, params, 60000)[id].result
  end
  say(ask("textDocument/hover", { textDocument = document, position = place }).contents.value)
  local actions = ask("textDocument/codeAction", {
    textDocument = document,
    range = { start = place, ["end"] = place },
    context = { diagnostics = {}, only = { "source.fixAll" } },
  })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  diagnostics(2)
  vim.cmd("silent write")
end

local passed, problem = pcall(session)
say(problem or "")
vim.cmd(passed and "quitall" or "cquit")
