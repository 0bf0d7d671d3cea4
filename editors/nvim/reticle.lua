-- Reticle for nvim-dap. Load it with dofile(), open a shader, and run :DapContinue.
local dap = require("dap")

dap.adapters.reticle = { type = "executable", command = vim.g.reticle_path or "reticle", args = { "dap" } }

-- The adapter takes "80,45" as well as a list.
local function ask(prompt, default)
  return function()
    return vim.fn.input(prompt, default)
  end
end

local function launch(name, pick)
  return vim.tbl_extend("error", { type = "reticle", request = "launch", name = name, program = "${file}" }, pick)
end

local configurations = {
  launch("Reticle: the middle pixel, or thread 0", {}),
  launch("Reticle: a pixel", { pixel = ask("Pixel: ", "320,180") }),
  launch("Reticle: a thread", { thread = ask("Thread: ", "0,0,0") }),
}

for _, filetype in ipairs({ "glsl", "hlsl", "shaderslang" }) do
  dap.configurations[filetype] = vim.list_extend(dap.configurations[filetype] or {}, configurations)
end
