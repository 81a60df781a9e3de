// Package descent has the panels that show where a genome comes from: one birth at a time,
// and the winner's whole ancestry.
package descent

import (
	"encoding/json"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/vugu/vugu"

	"engram/chart"
	"engram/engine"
	"engram/engine/display"
	"engram/engine/methods/senn/evolution"
	"engram/engine/task"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/lab"
)

// mostNamedWeights is how many changed weights are spelt out. The bars show any number.
const mostNamedWeights = 3

// Genome shows the rules and weights of the model in the picture. If its parent plays beside
// it, the changes are marked.
type Genome struct {
	Name string // of its figure, and unique on a screen

	source        *lab.Model
	parent, child *engine.Genome // nil unless the model has genes
	change        inside.Change
	rules         string // as HTML
}

// Follow catches up with a take.
func (c *Genome) Follow(take lab.Take) {
	if take.Replay == nil || take.Replay.Inside == nil {
		*c = Genome{Name: c.Name}
		return
	}
	source := take.Shown.Source
	if source == c.source {
		return
	}
	*c = Genome{Name: c.Name, source: source}
	if take.Shown.Spec.Get("method") != "senn" {
		return
	}
	c.parent, c.child = parseGenomes(source.Parent, source.Result.Model)
	c.change = inside.ChangeFrom(c.parent, c.child)
	c.rules = c.typeset(take.Shown.Spec.Get("update") == "add", take.Replay.Inside)
}

// parseGenomes reads two models that a search has made. A founder stands in for its own parent.
func parseGenomes(parentModel, childModel json.RawMessage) (parent, child *engine.Genome) {
	child, _ = engine.ParseGenome(childModel)
	if parentModel == nil {
		return child, child
	}
	parent, _ = engine.ParseGenome(parentModel)
	return parent, child
}

// Change returns how the genome differs from its parent's.
func (c *Genome) Change() inside.Change { return c.change }

func (c *Genome) markup() vugu.HTML { return vugu.HTML(c.rules) }

// typeset lists what has changed, and then the genes that were kept.
func (c *Genome) typeset(adds bool, network *task.Inside) string {
	var changed, kept strings.Builder
	for _, index := range c.namedWeights() {
		link := network.Links[index]
		name := network.Nodes[link.From].Name + " → " + network.Nodes[link.To].Name
		before, after := display.Brief(float64(c.parent.Weights[index])), display.Brief(float64(link.Weight))
		changed.WriteString(`<li><span class="note">` + html.EscapeString(name) + "</span> " + replaced(before, after) + "</li>")
	}
	for _, place := range c.change.Roles {
		name := inside.NodeName(inside.WithStates(network.Nodes)[place])
		before, after := "role "+c.parent.RoleOf(place).String(), "role "+c.child.RoleOf(place).String()
		changed.WriteString(`<li><span class="note">` + html.EscapeString(name) + "</span> " + replaced(before, after) + "</li>")
	}
	for _, gene := range c.change.Genes {
		switch {
		case gene.Kept():
			kept.WriteString("<li>" + inside.Rule(*gene.After, adds) + "</li>")
		case gene.Before == nil:
			changed.WriteString(`<li><span class="note">new</span> <ins>` + inside.Rule(*gene.After, adds) + "</ins></li>")
		case gene.After == nil:
			changed.WriteString(`<li><span class="note">gone</span> <del>` + inside.Rule(*gene.Before, adds) + "</del></li>")
		default:
			changed.WriteString("<li>" + replaced(inside.Rule(*gene.Before, adds), inside.Rule(*gene.After, adds)) + "</li>")
		}
	}
	return changed.String() + kept.String()
}

// namedWeights returns the changed weights if they are few enough to spell out.
func (c *Genome) namedWeights() []int {
	if len(c.change.Weights) > mostNamedWeights {
		return nil
	}
	return c.change.Weights
}

// showsBars reports whether the weights are drawn. A child's are if many have changed.
func (c *Genome) showsBars() bool {
	return c.parent == c.child || len(c.change.Weights) > mostNamedWeights
}

func replaced(before, after string) string {
	return "<del>" + before + `</del> <span class="note">to</span> <ins>` + after + "</ins>"
}

// drawWeights draws a bar for each weight. One that has changed is lit, over its old outline.
func (c *Genome) drawWeights(width float64) *chart.SVG {
	const height, labelRoom, widestBar = 28, 52, 14
	s := chart.New(width, height, "The weights. "+c.change.String()+".")
	s.Text(0, height/2, "weights", chart.Style{})
	largest := float32(1e-6)
	for _, weight := range slices.Concat(c.parent.Weights, c.child.Weights) {
		largest = max(largest, weight, -weight)
	}
	pitch := min(widestBar, (width-labelRoom)/float64(len(c.child.Weights)))
	bar := func(path *chart.Path, index int, weight float32) {
		// The square root keeps small weights visible beside a large one.
		length := max(1, (height/2-1)*math.Sqrt(math.Abs(float64(weight/largest))))
		path.Rect(labelRoom+pitch*float64(index), height/2, 0.75*pitch, -math.Copysign(length, float64(weight)))
	}
	var same, before, after chart.Path
	for index, weight := range c.child.Weights {
		if old := c.parent.Weights[index]; old != weight {
			bar(&before, index, old)
			bar(&after, index, weight)
		} else {
			bar(&same, index, weight)
		}
	}
	s.Path(same, chart.Style{Fill: chart.Muted, Opacity: 0.35})
	s.Path(after, chart.Style{Fill: chart.Blue})
	s.Path(before, chart.Style{Stroke: chart.Orange})
	return s
}

// describeOperators says what some operators did, one after another.
func describeOperators(operators []string) string {
	var clauses []string
	for _, name := range operators {
		clauses = append(clauses, name+" "+evolution.DescribeOperator(name))
	}
	return strings.Join(clauses, ", and then ") + "."
}
