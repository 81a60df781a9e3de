// Package markdown reads a lesson from Markdown. docs/lessons.md gives the format.
//
// The # heading is the title, and the text under it is the summary. Each ## heading starts a
// part. A part may have one fenced block marked engram, which holds the keys of a link and becomes
// its demo. A heading "### Answer" folds the rest of the part. Raw HTML stays text.
package markdown

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"engram/engine/input"
	"engram/lesson"
)

// mostParts is as far as the key part of a link counts.
const mostParts = 100

// converter is goldmark with tables, and without its two parsers of HTML.
var converter = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.Table, extension.Strikethrough),
)

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return p.Value == unwanted })
}

// Options say what a lesson is checked against. Each may be nil.
type Options struct {
	// CheckDemo refuses the keys of a demo that would not open.
	CheckDemo func(keys string) error
	// ReadImage reads an image by the path that the lesson gives. Without it a lesson may name no file.
	ReadImage func(path string) ([]byte, error)
	// Warn is told of each thing that will not show as it was written.
	Warn func(error)
}

// asTyped evens out the ends of lines. It also mends a heading whose space came out as a
// no-break space, as it does on keyboards where # needs the Option key.
var asTyped = strings.NewReplacer("\r\n", "\n", "\r", "\n", "#\u00A0", "# ")

// Parse reads a lesson from the bytes of its file. It leaves the Name empty. An error names the
// line and the cause.
func Parse(file []byte, options Options) (lesson.Lesson, error) {
	source, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	if err != nil {
		return lesson.Lesson{}, err
	}
	r := newReader([]byte(asTyped.Replace(string(source))), options)
	if at := bytes.IndexAny(r.source, "\uFFFD\x00"); at >= 0 {
		return lesson.Lesson{}, input.LineErrorf(r.lineAt(at), "this is not text in UTF-8; save the file as UTF-8")
	}
	document := converter.Parser().Parse(text.NewReader(r.source))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if err := r.read(block); err != nil {
			return lesson.Lesson{}, err
		}
	}
	return r.finish()
}

// reader builds a lesson, block by block.
type reader struct {
	Options
	source     []byte
	lineStarts []int

	title        string
	introduction strings.Builder
	parts        []*part
	images       []string
	imageBytes   int
}

// part is a [lesson.Part] that is being read.
type part struct {
	title, demo  string
	body, answer strings.Builder
	inAnswer     bool
}

func newReader(source []byte, options Options) *reader {
	r := &reader{Options: options, source: source}
	offset := 0
	for line := range bytes.Lines(source) {
		r.lineStarts = append(r.lineStarts, offset)
		offset += len(line)
	}
	return r
}

func (r *reader) read(block ast.Node) error {
	level := 0
	if heading, ok := block.(*ast.Heading); ok {
		level = heading.Level
	}
	switch {
	case r.title == "":
		if level == 1 {
			r.title = plainText(r.render(block))
		}
		if r.title == "" {
			return r.errorAt(block, noTitle)
		}
	case level == 1:
		return r.errorAt(block, "a lesson has one # heading, its title; start a part with ##")
	case level == 2 && len(r.parts) == mostParts:
		return r.errorAt(block, "a lesson has at most %d parts", mostParts)
	case level == 2:
		r.parts = append(r.parts, &part{title: plainText(r.render(block))})
	case level == 3 && len(r.parts) > 0 && strings.EqualFold(plainText(r.render(block)), "Answer"):
		r.lastPart().inAnswer = true
	default:
		return r.readText(block)
	}
	return nil
}

const noTitle = `a lesson must begin with its title, as in "# Counting ones"`

// readText adds a block that is no part of the lesson's outline.
func (r *reader) readText(block ast.Node) error {
	if r.isDemo(block) {
		return r.readDemo(block)
	}
	for _, node := range descendants(block) {
		var err error
		switch {
		case r.isDemo(node): // It is within a list or a quotation.
			err = r.readDemo(node)
			node.Parent().RemoveChild(node.Parent(), node)
		case node.Kind() == ast.KindImage:
			err = r.readImage(node.(*ast.Image))
		case node.Kind() == ast.KindLink || node.Kind() == ast.KindAutoLink:
			r.readLink(node)
		}
		if err != nil {
			return err
		}
	}
	switch p := r.lastPart(); {
	case p == nil:
		r.introduction.WriteString(r.render(block))
	case p.inAnswer:
		p.answer.WriteString(r.render(block))
	default:
		p.body.WriteString(r.render(block))
	}
	return nil
}

// descendants lists all that is within a node, so that the caller may change the tree as it goes.
func descendants(root ast.Node) (nodes []ast.Node) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node != root {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	return nodes
}

// lastPart returns nil before the first.
func (r *reader) lastPart() *part {
	if len(r.parts) == 0 {
		return nil
	}
	return r.parts[len(r.parts)-1]
}

func (r *reader) finish() (lesson.Lesson, error) {
	switch {
	case r.title == "":
		return lesson.Lesson{}, input.Errorf("the file is empty; %s", noTitle)
	case len(r.parts) == 0:
		return lesson.Lesson{}, input.Errorf("the lesson has no part; start one with a ## heading")
	}
	introduction := r.introduction.String()
	read := lesson.Lesson{Title: r.title, Summary: plainText(introduction), Introduction: introduction, Images: r.images}
	for _, p := range r.parts {
		read.Parts = append(read.Parts, lesson.Part{Title: p.title, HTML: p.body.String(), Answer: p.answer.String(), Demo: p.demo})
	}
	return read, nil
}

func (r *reader) render(block ast.Node) string {
	var markup strings.Builder
	_ = converter.Renderer().Render(&markup, r.source, block) // Writing to memory cannot fail.
	return markup.String()
}

var tag = regexp.MustCompile(`<[^>]*>`)

// plainText returns the words of some HTML without their markup.
func plainText(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(markup, ""))), " ")
}

// lineAt returns the line, from 1, that holds a byte of the source.
func (r *reader) lineAt(offset int) int {
	line, _ := slices.BinarySearch(r.lineStarts, max(0, offset)+1)
	return line
}

func (r *reader) errorAt(node ast.Node, format string, args ...any) error {
	return input.LineErrorf(r.lineAt(node.Pos()), format, args...)
}

func (r *reader) warnAt(node ast.Node, format string, args ...any) {
	if r.Warn != nil {
		r.Warn(r.errorAt(node, format, args...))
	}
}
