package site

import _ "embed"

// Theme is the style sheet that has the world's colours, first in the light theme and then in the dark.
//
//go:embed css/0-theme.css
var Theme string
