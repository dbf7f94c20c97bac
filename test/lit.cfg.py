"""Settings for the end-to-end tests. CMake passes the folders."""
import os
import shutil

import lit.formats

settings, run = globals()["config"], globals()["lit_config"]
build, llvm = run.params["build"], run.params["llvm"]
here = os.path.dirname(__file__)

settings.name = "cu-rewrite"
settings.test_format = lit.formats.ShTest(execute_external=True)
settings.suffixes = [".cu", ".test"]
settings.excludes = ["Inputs", "Unit"]
settings.test_source_root = here
settings.test_exec_root = f"{build}/test/output"

settings.environment = os.environ | {
    "PATH": os.pathsep.join([f"{build}/bin", llvm, os.environ["PATH"]]),
    "CU_REWRITE_CACHE": f"{build}/test/cache/tool",
    "CUCL_CACHE": f"{build}/test/cache/kernels",
    "POCL_CACHE_DIR": f"{build}/test/cache/pocl",
}
settings.available_features |= set(filter(shutil.which, ["nvcc", "nvim", "parallel"]))
settings.substitutions += [
    ("%cc", f"cu-rewrite cc -I{here}/Inputs"),
    # A CUDA program runs only where there is a GPU.
    ("%on-gpu", "env" if shutil.which("nvidia-smi") else "test -x"),
    ("%build", build),
    ("%run %s --", "%run %s"),
    ("%run %s", f"cu-rewrite run --on opencl %s -- -I{here}/Inputs"),
    # %exits N COMMAND... succeeds if the command's status is N.
    ("%exits", "sh -c '\"$@\"; test $? = $0'"),
]
