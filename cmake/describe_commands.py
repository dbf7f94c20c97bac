"""Writes the man page and shell completion from what --help prints.

usage: describe_commands.py CU_REWRITE OUTPUT_FOLDER
"""
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Option:
    name: str
    value: str
    text: str
    choices: dict[str, str] = field(default_factory=dict)


@dataclass
class Command:
    name: str
    text: str
    usage: str = ""
    options: list[Option] = field(default_factory=list)


def output_of(*words: str) -> str:
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def read_options(help_text: str) -> list[Option]:
    options: list[Option] = []
    for line in help_text.splitlines():
        if match := re.fullmatch(r"  (--?[\w-]+)(?:\[?[= ]<(.+?)>\]?)? +- (.*)", line) or re.fullmatch(
                r"  (--[\w-]+)(?: (\S+))? +([A-Z][a-z].*)", line):  # The second form is cc's.
            options.append(Option(match[1], match[2] or "", match[3]))
        elif match := re.fullmatch(r"    =(\S+) +- +(.*)", line):
            options[-1].choices[match[1]] = match[2]
    return options


def read_commands(tool: str) -> list[Command]:
    listing = output_of(tool, "--help").split("SUBCOMMANDS:")[1].split("OPTIONS:")[0]
    commands = [Command(*found) for found in re.findall(r"^  (\S+) +- (.*)$", listing, re.M)]
    for command in commands:
        help_text = output_of(tool, command.name, "--help")
        if usage := re.search(rf"^USAGE: \S+ {command.name} (.*)$", help_text, re.M):
            command.usage = usage[1]
        command.options = read_options(help_text.split("cu-rewrite options:")[-1])
    return commands


def roff(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


def man_page(commands: list[Command], version: str) -> str:
    lines = [
        f'.TH CU-REWRITE 1 "" "{version}"',
        ".SH NAME",
        r"cu\-rewrite \- check, rewrite, migrate and instrument CUDA source",
        ".SH SYNOPSIS",
        r".B cu\-rewrite",
        roff("COMMAND [options] PATH... [-- compiler flags]"),
        ".SH COMMANDS",
    ]
    for command in commands:
        lines += [f".SS {roff(f'{command.name} {command.usage}')}", roff(command.text + ".")]
        for option in command.options:
            value = "|".join(option.choices) or option.value
            lines += [".TP", rf"\fB{roff(option.name)}\fR \fI{roff(value)}\fR", roff(option.text)]
            for choice, text in option.choices.items():
                lines += [".br", rf"\fI{roff(choice)}\fR: {roff(text)}"]
    lines += [
        ".SH EXIT STATUS",
        "0 if nothing was found; 1 for findings, a mismatch or something left unmigrated;",
        "2 for bad usage or input that does not compile.",
        ".SH SEE ALSO",
        roff("The manual in share/doc/cu-rewrite."),
    ]
    return "\n".join(lines) + "\n"


def bash_completion(commands: list[Command]) -> str:
    choices = "".join(
        f"    '{command.name} {option.name} '*) words='{' '.join(option.choices)}' ;;\n"
        for command in commands for option in command.options if option.choices)
    options = "".join(
        f"    '{command.name} '*' -'*) words='{' '.join(o.name for o in command.options)}' ;;\n"
        for command in commands)
    return f"""_cu_rewrite() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $current == = ]] && current=
  if ((COMP_CWORD == 1)); then
    words='{' '.join(command.name for command in commands)} --help --version'
  else
    case "${{COMP_WORDS[1]}} $previous $current" in
{choices}{options}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _cu_rewrite cu-rewrite
"""


def zsh_option(option: Option) -> str:
    text = re.sub(r"([][:\\])", r"\\\1", option.text)
    if not option.value:
        return shlex.quote(f"{option.name}[{text}]")
    action = f"({' '.join(option.choices)})" if option.choices else "_files"
    joined = "=" if option.name.startswith("--") else ""
    return shlex.quote(f"*{option.name}{joined}[{text}]:{option.value.replace(':', ' ')}:{action}")


def zsh_completion(commands: list[Command]) -> str:
    names = " ".join(shlex.quote(f"{command.name}:{command.text}") for command in commands)
    cases = "".join(
        f"{command.name}) _arguments {' '.join(map(zsh_option, command.options))} '*:file:_files' ;;\n"
        for command in commands)
    return f"""#compdef cu-rewrite
if ((CURRENT == 2)); then
  local -a subcommands=({names})
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{cases}esac
"""


def fish_completion(commands: list[Command]) -> str:
    lines = []
    for command in commands:
        lines.append(["-f", "-n", "__fish_use_subcommand", "-a", command.name, "-d", command.text])
        for option in command.options:
            value = ["-xa", " ".join(option.choices)] if option.choices else ["-r"] * bool(option.value)
            lines.append(["-n", f"__fish_seen_subcommand_from {command.name}",
                          "-l" if option.name.startswith("--") else "-o", option.name.lstrip("-"),
                          *value, "-d", option.text])
    return "".join(f"complete -c cu-rewrite {shlex.join(words)}\n" for words in lines)


def main() -> None:
    tool, folder = sys.argv[1], Path(sys.argv[2])
    commands = read_commands(tool)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cu-rewrite.1").write_text(man_page(commands, output_of(tool, "--version").strip()))
    (folder / "cu-rewrite").write_text(bash_completion(commands))
    (folder / "_cu-rewrite").write_text(zsh_completion(commands))
    (folder / "cu-rewrite.fish").write_text(fish_completion(commands))


if __name__ == "__main__":
    main()
