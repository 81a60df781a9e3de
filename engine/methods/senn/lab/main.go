// Command lab is a prototype. Each line of its input is "TASK SEED CAP knob=value…", and is one run.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"

	"engram/engine"
	"engram/engine/methods/senn/evolution"
	"engram/engine/methods/senn/internal/quick"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/task"
)

func cpu() float64 {
	var u syscall.Rusage
	syscall.Getrusage(0, &u)
	return float64(u.Utime.Nano()+u.Stime.Nano()) / 1e9
}

func main() {
	in := bufio.NewScanner(os.Stdin)
	for in.Scan() {
		f := strings.Fields(in.Text())
		k := map[string]float64{}
		for _, kv := range f[3:] {
			a, b, _ := strings.Cut(kv, "=")
			k[a], _ = strconv.ParseFloat(b, 64)
		}
		keys := map[string]string{"task": f[0], "seed": f[1], "max-evaluations": f[2]}
		for _, key := range []string{"hidden", "states"} {
			if v, ok := k[key]; ok {
				keys[key] = fmt.Sprint(int(v))
			}
		}
		spec, err := engine.ParseKeys(keys)
		if err != nil {
			panic(err)
		}
		p, _ := spec.LabProblem()
		problem := scoring.Problem{Info: p.Info, Task: p.Task.(task.Scored), Shape: evolution.ShapeOf(p)}
		limit, _ := strconv.Atoi(f[2])
		seed, _ := strconv.Atoi(f[1])
		began := cpu()
		out := quick.Lab(p, problem, uint64(seed), limit, k)
		out["cpu"] = cpu() - began
		out["task"], out["seed"], out["k"] = f[0], seed, k
		line, _ := json.Marshal(out)
		fmt.Println(string(line))
	}
}
