package sequencefile_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/tasks/internal/sequencefile"
)

func read(file string, options input.Options) (input.Reading, error) {
	return engine.Builtin().ReadData("sequences", file, options)
}

func mustRead(t *testing.T, file string) input.Reading {
	t.Helper()
	reading, err := read(file, input.Options{})
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	return reading
}

func sample(t *testing.T, name string) string {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

func TestSampleFilesAreReadAsTheirWritersMeant(t *testing.T) {
	for name, wants := range map[string][]string{
		"own-header.csv":                 {`Took line 1, "name,gender", for a header`, `10 sequences with 2 labels: "f" (5), "m" (5)`},
		"first-row-unlike-the-rest.csv":  {`Took line 1, "abz,rare", for a header`},
		"words.csv":                      {`each word as one symbol, and found 3: "blue" (43), "green" (58), "red" (45)`},
		"numbers.csv":                    {"each number as one symbol, on a single input", "199 numbers from -1 to 1"},
		"labels-like-numbers.csv":        {`3 labels: "1.1" (1), "1.10" (1), "2" (2)`},
		"rows-starting-with-hash.csv":    {"Found 4 sequences", `"#" (3), "." (7), "a" (2)`},
		"equals-signs.csv":               {"Found 3 sequences", `"=" (2), "a" (2), "b" (2)`},
		"two-spellings-of-an-accent.csv": {`2 labels: "hiver" (2), "été" (2)`},
		"tabs-after-commas.csv":          {"20 sequences with 2 labels"},
	} {
		notes := strings.Join(mustRead(t, sample(t, name)).Notes, "\n")
		for _, want := range wants {
			if !strings.Contains(notes, want) {
				t.Errorf("%s: the notes lack %s:\n%s", name, want, notes)
			}
		}
	}
}

func TestAFileThatIsNotUTF8IsRefusedWithAdvice(t *testing.T) {
	_, err := read(sample(t, "windows-1252.csv"), input.Options{})
	if err == nil || !strings.Contains(err.Error(), `not UTF-8 text; in a spreadsheet, save it as "CSV UTF-8"`) {
		t.Errorf("error %v", err)
	}
}

const clean = "sequence,label\n01,no\n001,no\n011,yes\n0110,yes\n"

var spellings = []string{
	clean,
	"0110,yes\n001,no\n011,yes\n01,no\n01,no",
	"\ufeffMy data\r\n\r\nSequence;Label\r\n01;No\r\n;\r\n001;NO\r\n011;Yes\r\n0110;yes\r\n",
	"id,Class,Seq\n1,no,01\n2,no,001\n3,yes,011\n4,yes,0110\n",
	"bits\tverdict\n0 1\tno\n'001\tno\n\"011\"\tyes\n\"=\"\"0110\"\"\"\tyes\n",
	"# notes\n01,no\n001,no\n#more\n011,yes\n0110,yes\n",
	"# notes, by me\nbits,verdict\n01,no\n001,no\n011,yes\n0110,yes\n",
	"no,01\nno,001\nyes,011\nyes,0110\n",
	"class,bits\nno,01\nno,001\nyes,011\nyes,01 10\n",
	"01,no\n001,no\nsequence,label\n011,yes\n0110,yes\n",
	"sequence,label\n01,no\n001,no\nsequence,label\n011,yes\n0110,yes\n",
	"```csv\n" + clean + "```\n",
	"0,1\n01,no\n001,no\n011,yes\n0110,yes\n",
	",bits,verdict\n0,01,no\n1,001,no\n2,011,yes\n3,0110,yes\n",
	",0,1\n0,01,no\n1,001,no\n2,011,yes\n3,0110,yes\n",
	`"seq" "class"` + "\n" + `"1" "01" "no"` + "\n" + `"2" "001" "no"` + "\n" + `"3" "011" "yes"` + "\n" + `"4" "0110" "yes"`,
	"sequence,label,split\n01,no,1\n001,no,2\n011,yes,1\n0110,yes,2\n",
	clean + "\nTotal,4\n",
	clean + "\nSource: our laboratory\nCounted by hand\n",
}

func TestSpellingsOfOneFile(t *testing.T) {
	for _, file := range spellings {
		if got := mustRead(t, file).Data; got != clean {
			t.Errorf("%q gives %q", file, got)
		}
	}
}

func TestOtherSpellingsOfSplitsAndNumbers(t *testing.T) {
	const marked = "sequence,label,split\n01,no,train\n001,no,test\n011,yes,%s\n0110,yes,test\n"
	for file, plain := range map[string]string{
		fmt.Sprintf(marked, "val"):              fmt.Sprintf(marked, "train"),
		"[ 0.5 -1.  ],up\n[-2.25  1.  ],down\n": "0.5 -1,up\n-2.25 1,down\n",
	} {
		if got := mustRead(t, file).Data; got != mustRead(t, plain).Data {
			t.Errorf("%q gives %q", file, got)
		}
	}
}

// variations are ways in which people and programs save the same table.
var variations = []struct {
	name  string
	apply func(string) string
}{
	{"capitals", strings.ToUpper},
	{"semicolons", strings.NewReplacer(",", ";").Replace},
	{"empty rows", strings.NewReplacer("\n", "\n\n").Replace},
	{"a title", func(file string) string { return "Results of trial 7\n\n" + file }},
	{"CRLF", strings.NewReplacer("\n", "\r\n").Replace},
	{"no last line ending", func(file string) string { return strings.TrimRight(file, "\r\n") }},
	{"a byte-order mark", func(file string) string { return "\ufeff" + file }},
}

func TestEveryMixOfCommonVariationsGivesTheSameData(t *testing.T) {
	entries, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.Name() == "windows-1252.csv" {
			continue
		}
		original := sample(t, entry.Name())
		want := mustRead(t, original).Data
		for mix := range 1 << len(variations) {
			file := original
			var names []string
			for i, variation := range variations {
				if mix>>i&1 == 1 {
					file = variation.apply(file)
					names = append(names, variation.name)
				}
			}
			if got, err := read(file, input.Options{}); got.Data != want {
				t.Fatalf("%s with %q gives %.80q and the error %v", entry.Name(), names, got.Data, err)
			}
		}
	}
}

func TestTheReaderPicksWhatASymbolIs(t *testing.T) {
	for file, want := range map[string]string{
		"001 101,a\n110 000,b":                       "sequence,label\n001101,a\n110000,b\n",
		"0 1 2,a\n2 1 0,b":                           "sequence,label\n012,a\n210,b\n",
		"acg tta,a\ngca cat,b":                       "sequence,label\nacgtta,a\ngcacat,b\n",
		"sequence,label\nmary ann,f\nbo,m\ned,m":     "sequence,label\nbo,m\ned,m\nmaryann,f\n",
		"sequence,label\n'a'b,x\nb',y":               "sequence,label\nb',y\n'a'b,x\n",
		"01,1.0\n10,0.0\n11,1":                       "sequence,label\n01,1\n10,0\n11,1\n",
		"ab,rare\naa,x\nba,x\nbb,y\nb,y":             "sequence,label\nb,y\naa,x\nab,rare\nba,x\nbb,y\n",
		"Up  down,a\n\"down, up\",b":                 "sequence (words),label\ndown up,b\nup down,a\n",
		"12 7,a\n3 130,b":                            "sequence (numbers),label\n12 7,a\n3 130,b\n",
		"\"[1.0, −0.50]\",a\n\"1e-3 1,200.5\",b":     "sequence (numbers),label\n1 -0.5,a\n0.001 1200.5,b\n",
		"0,5 1,25;a\n-1 2,500;b":                     "sequence (numbers),label\n-1 2.5,b\n0.5 1.25,a\n",
		"0,a,Train\n1,b,train\n11,b,TEST":            "sequence,label,split\n0,a,train\n1,b,train\n11,b,test\n",
		"split,x,y\ntrain,0,a\ntrain,1,b\ntest,11,b": "sequence,label,split\n0,a,train\n1,b,train\n11,b,test\n",
	} {
		if got := mustRead(t, file).Data; got != want {
			t.Errorf("%q gives %q, want %q", file, got, want)
		}
	}
}

func TestOptionsOverrideTheReader(t *testing.T) {
	for _, test := range []struct {
		file    string
		options input.Options
		want    string
	}{
		{"up down,a\ndown,b", input.Options{Symbols: "Characters"}, "sequence,label\ndown,b\nupdown,a\n"},
		{"001 101,a\n110,b", input.Options{Symbols: "words"}, "sequence (words),label\n110,b\n001 101,a\n"},
		{"0 1 2,a\n0.5,b", input.Options{Symbols: "numbers"}, "sequence (numbers),label\n0.5,b\n0 1 2,a\n"},
		{"1,200 5;a\n7 8;b", input.Options{Decimal: "point"}, "sequence (numbers),label\n7 8,b\n1200 5,a\n"},
		{"1,200 5;a\n7 8;b", input.Options{Decimal: "comma"}, "sequence (numbers),label\n7 8,b\n1.2 5,a\n"},
	} {
		got, err := read(test.file, test.options)
		if got.Data != test.want || len(got.Choices) > 0 && got.Choices[0].Value != got.Keys["symbols"] {
			t.Errorf("%q with %+v gives %+v and the error %v", test.file, test.options, got, err)
		}
	}
}

func TestAnErrorHasItsPlaceAndItsCause(t *testing.T) {
	for _, test := range []struct {
		file         string
		line, column int
		want         string
	}{
		{"01,a\n10,b\n\n01,b", 4, 0, `"01" has the label "b" here and "a" on line 1`},
		{"01,a\n10\n11,b", 2, 0, `"10" has no label`},
		{"abba\nab,x\nba,y", 1, 0, `"abba" has no label`},
		{"#.#,x\n#..\n..#,y", 2, 0, `"#.." has no label`},
		{"01,a\n,b", 2, 0, "the sequence is missing"},
		{"0,1,1,a\n1,0,0,b", 1, 5, "4 cells where 2 were expected"},
		{"01,a\n1.01E+11,b", 2, 1, `"1.01E+11" looks like a sequence that a spreadsheet`},
		{"101.0,a\n11.0,b", 1, 1, `"101.0" looks like a sequence that a spreadsheet`},
		{"label,sequence\ré,ab\ré,a\u200bb", 3, 4, `"\u200b" cannot be a symbol`},
		{"0.5 1.5,a\r\n0.5 n/a 2,b", 2, 5, `"n/a" is not a number`},
		{"0.5 1.5,a\n0.5 2e9,b", 2, 5, "beyond the limit"},
		{"7 8;b\n5 1,200;a", 2, 3, "could be a decimal mark or separate thousands"},
		{"sequence,label,Label\n0,a,b", 1, 16, `two columns are named "Label"`},
		{"sequence,label,split\n0,a,train\n1,b,later", 3, 5, "must be train or test"},
		{"sequence,label,split\n0,a,train\n0,a,test", 3, 0, "marked test here and train on line 2"},
		{"sequence,label,split\n0,a,train\n1,b,test", 0, 0, `the label "b" is marked test`},
		{"0,go\n1,stop\n10,stop.", 3, 0, `"stop." and "stop" look like one`},
		{"0,ｇｏ\n1,stop\n10,go", 1, 0, "look like one"},
		{"01,a\n10,a", 0, 0, "at least two labels"},
		{"sequence,label", 0, 0, "no sequences"},
		{"", 0, 0, "empty"},
		{"1,a\n2,b\n3,c\n4,d\n5,e\n6,f\n7,g\n8,h\n9,i", 9, 0, `"i" is one label more`},
		{"0,a\n0abcdefghijklmnopqrstuvwxyz,b", 2, 0, `"z" is one symbol more`},
		{"0,a\n" + strings.Repeat("1", 5001) + ",b", 2, 0, "the sequence is longer"},
		{strings.Repeat("0,a\n1,b\n", 5001), 0, 0, "limit of 10,000 rows"},
		{strings.Repeat("0", 5<<20), 0, 0, "limit of 4 MB"},
	} {
		_, err := read(test.file, input.Options{})
		fault, ok := errors.AsType[*engine.InputError](err)
		if !ok || fault.Line != test.line || fault.Column != test.column || !strings.Contains(fault.Message, test.want) {
			t.Errorf("%.40q: got %v, want %s at %d:%d", test.file, err, test.want, test.line, test.column)
		}
	}
}

func TestSentencesAreRefusedAndNotGluedIntoLetters(t *testing.T) {
	var file strings.Builder
	for _, r := range "abcdefghijklmnopqrstuvwxyz" {
		fmt.Fprintf(&file, "the quick %cox,%d\n", r, r%2)
	}
	reading, err := read(file.String(), input.Options{})
	if err == nil || !strings.Contains(err.Error(), "set symbols to characters") || len(reading.Choices) == 0 {
		t.Errorf("choices %v, error %v", reading.Choices, err)
	}
}

func TestStoredDataIsTakenAsItStands(t *testing.T) {
	// The reader would merge these labels and accents. Release 0.1.0 did not.
	data, err := sequencefile.Parse("sequence,label\né,été\ne\u0301,e\u0301te\u0301\n")
	if err != nil || len(data.Labels) != 2 || !slices.Equal(data.Alphabet, []string{"e", "é", "\u0301"}) {
		t.Errorf("data %+q, error %v", data, err)
	}
	for _, damaged := range []string{
		"", "0,a\n1,b\n", "sequence,label\n", "sequence,label\n0,a\n1\n", "sequence,label\n0,a\n,b\n",
		"sequence,label\n0,a\n1,\"b\nc\"\n", "sequence,label,split\n0,a,train\n1,b,\n",
		"sequence (numbers),label\n0,a\nNaN,b\n", "sequence (words),label\nup  down,a\nup,b\n",
	} {
		if _, err := sequencefile.Parse(damaged); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%q: error %v", damaged, err)
		}
	}
}

func FuzzWhatIsReadCanBeStored(f *testing.F) {
	for _, file := range spellings {
		f.Add(file)
	}
	f.Add("0,5 1,25;a;train\n-1 2;b;train\n[3, 4];b;test")
	f.Add("name,kind\nred green,a\nblue red,b\nred,b")
	f.Fuzz(func(t *testing.T, file string) {
		reading, err := read(file, input.Options{})
		if err != nil {
			return
		}
		data, err := sequencefile.Parse(reading.Data)
		if err != nil || data.Text() != reading.Data {
			t.Fatalf("%q is parsed as %+v, with the error %v", reading.Data, data, err)
		}
	})
}
