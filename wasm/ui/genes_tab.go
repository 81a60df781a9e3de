package ui

import (
	"strconv"

	"github.com/vugu/vugu"

	"engram/wasm/internal/inside"
	"engram/wasm/internal/lab"
	"engram/wasm/ui/editor"
)

func (p *Page) hasGenes() bool { return p.Lab.Shown != nil && p.Lab.Shown.Spec.Get("method") == "senn" }

var editorParts = []string{"Genes", "Weights", "Text"}

// GenesTab is the genome editor.
type GenesTab struct {
	part
	editor editor.Editor
	open   int    // an index into editorParts
	rule   string // the gene to add
}

// Compute implements Vugu's life cycle.
func (c *GenesTab) Compute() { c.editor.Follow(c.Lab) }

func (c *GenesTab) typeset(gene editor.Gene) vugu.HTML {
	return vugu.HTML(inside.Rule(gene.Gene, adds(c.Lab.Shown.Spec)))
}

// cost tells what becomes of the score without a gene.
func (c *GenesTab) cost(gene editor.Gene) (text, class string) {
	scores, without := c.editor.Scores, gene.Without
	switch {
	case gene.Off:
		return "off", "note"
	case scores == nil || without == nil:
		return "…", "note"
	case without.Fitness == scores.Fitness:
		return "the same", "note"
	case scores.Solved && !without.Solved:
		return lab.Score(without.Fitness) + ", fails", "fault"
	default:
		return lab.Score(without.Fitness), ""
	}
}

// geneRow is a gene with what its knock-out costs.
type geneRow struct {
	editor.Gene
	Name, Cost, CostClass string
}

func (c *GenesTab) rows() []geneRow {
	rows := make([]geneRow, len(c.editor.Genes))
	for i, gene := range c.editor.Genes {
		rows[i] = geneRow{Gene: gene, Name: "gene " + strconv.Itoa(i+1)}
		rows[i].Cost, rows[i].CostClass = c.cost(gene)
	}
	return rows
}

// weightRow is a link of the chosen node.
type weightRow struct {
	editor.Number
	Link int
	Name string
}

func (c *GenesTab) weights() (rows []weightRow) {
	nodes, chosen := c.nodes(), c.chosenNode()
	if nodes == nil || len(c.Lab.Replay.Inside.Links) != len(c.editor.Weights) {
		return nil
	}
	for i, link := range c.Lab.Replay.Inside.Links {
		switch chosen {
		case link.To:
			rows = append(rows, weightRow{c.editor.Weights[i], i, "from " + nodes[link.From].Name})
		case link.From:
			rows = append(rows, weightRow{c.editor.Weights[i], i, "to " + nodes[link.To].Name})
		}
	}
	return rows
}

// setWeight also pins the node, or the choice could follow the memory elsewhere in mid-drag.
func (c *GenesTab) setWeight(link int, text string) {
	c.inspector.Choose(c.nodes(), c.chosenNode())
	c.editor.SetWeight(link, text)
}

func (c *GenesTab) add() { c.editor.Add(c.rule, func() { c.rule = "" }) }

func (c *GenesTab) addOnEnter(event vugu.DOMEvent) {
	if event.PropString("key") == "Enter" {
		c.add()
	}
}

func (c *GenesTab) score() string {
	scores := c.editor.Scores
	if scores == nil {
		return ""
	}
	text := c.Lab.Shown.Spec.Task().Measure + " " + lab.Score(scores.Fitness)
	if before := c.editor.Before(); before != nil {
		text += ", was " + lab.Score(before.Fitness)
	}
	return text
}
