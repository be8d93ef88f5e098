package json

type Level int
