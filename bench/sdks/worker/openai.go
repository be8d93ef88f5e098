package main

import (
	"context"
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

// go-openai has a Decoder on the response's body, which the API indents. A message has methods both ways.
var openAIJobs = []job{
	{"openai/chat", func(api *cannedAPI) step {
		client := openAIClient(api)
		requests := decoded[openai.ChatCompletionRequest](compact("openai/conversation"))
		// Programs write their tools' schemas as indented literals.
		schemas := indented("openai/schema")
		for i := range requests {
			for k, tool := range requests[i].Tools {
				tool.Function.Parameters = json.RawMessage(schemas[(i+k)%rotation])
			}
		}
		return calling(api, indented("openai/completion"), func(i int) (openai.ChatCompletionResponse, error) {
			return client.CreateChatCompletion(context.Background(), requests[i])
		})
	}},
	{"openai/embeddings", func(api *cannedAPI) step {
		client := openAIClient(api)
		inputs := decoded[[]string](compact("openai/passage"))
		return calling(api, indented("openai/embeddings"), func(i int) (openai.EmbeddingResponse, error) {
			return client.CreateEmbeddings(context.Background(), openai.EmbeddingRequest{Input: inputs[i], Model: openai.SmallEmbedding3})
		})
	}},
}

func openAIClient(api *cannedAPI) *openai.Client {
	config := openai.DefaultConfig("token")
	config.BaseURL, config.HTTPClient = apiURL, api.client()
	return openai.NewClientWithConfig(config)
}
